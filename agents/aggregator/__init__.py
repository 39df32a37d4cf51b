"""From a question to a cited answer: plan, search, weigh versions, write, check."""
