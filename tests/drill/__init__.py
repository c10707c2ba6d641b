"""The fault drill: staked games go on while the service's processes are killed."""
