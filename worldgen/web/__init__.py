"""The GM's screen and the players' live page. It holds no rule: it shows views, and hands on commands."""
