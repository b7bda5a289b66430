package kernel

// EmptyCaches makes the game forget all that it has cached.
func (g *Game) EmptyCaches() { g.invalidateAll() }
