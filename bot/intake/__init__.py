"""Updates and due timers on their way in, a batch to a transaction."""
