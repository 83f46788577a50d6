"""What the chapter says once reading has begun."""
