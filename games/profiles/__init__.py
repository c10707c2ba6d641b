"""What a profile shows of games: the rating after each, and two players head to head."""
