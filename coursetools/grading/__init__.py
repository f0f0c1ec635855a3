"""What ``coursetools grade`` does. The command is the interface, and nothing here is public."""

__all__: list[str] = []
