"""One reader for each field of a request.

`read_*` is given words known to be about its field, and says whether it understood them.
`spot_*` looks through a sentence about anything, and acts only on a clear cue.
Both take the words they use, so that no other reader sees them.
"""
