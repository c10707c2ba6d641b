"""Who may sign up, and what a stranger may reach, on a server that is for invited players."""
