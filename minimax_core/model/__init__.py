"""What the other stages talk about: values, games and explicit trees."""
