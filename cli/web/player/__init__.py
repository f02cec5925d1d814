"""The players' side, which is all that the network can reach."""
