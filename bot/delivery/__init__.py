"""The sender, which drains the outbox within Telegram's limits.

`call_planner` turns a chat's waiting rows into calls, `chat_queue` picks the chat's next call,
`chat_scheduler` picks among the chats, `api_caller` makes the call, and `outcome_recorder` stores
what came of it. `sender` drives them.
"""
