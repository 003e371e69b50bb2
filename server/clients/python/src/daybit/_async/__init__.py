"""Everything that waits for the network.

`_async` is the source. `./check generate` makes `_sync` from it, by taking out each `async` and
`await`. The docstrings are copied, so they must be true of both.
"""
