"""What `canasta serve` is made of."""
