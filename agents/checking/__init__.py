"""Does a passage really say what a sentence claims?"""
