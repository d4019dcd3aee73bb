"""The running bot: thin loops around the steps of `bot.app`, and what an operator sees of them."""
