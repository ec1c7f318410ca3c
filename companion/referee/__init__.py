"""What all referees share. A referee turns what the camera sees and what players press into moves.

The words that are used here, and in each game's `referee`:

- *Evidence* is one thing that was seen, pressed or answered. The *log* is all of it, in order.
- A *witness* watches for one kind of thing, such as the reserve, and writes evidence.
- A *guess* is one way that the game may have gone, with a weight. Its *trail* is its moves, and its *memo*
  is what else it must remember.
- A *sign* is what a move should leave to be seen, such as a hand at the pool after a pass.
- The *record* is the game as it is stored and shown, which is the likeliest guess.
"""
