"""The sender, which drains the outbox within Telegram's limits.

A chat's waiting rows are sorted into `errands`, one for each call. Its `desk` picks the next, the
`rota` picks among the chats, the `courier` makes the call, and the `ledger` records what came of
it. `sender` drives them.
"""
