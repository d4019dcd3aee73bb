"""The playground in a browser: a group and a private chat, on the sandbox."""
