package lib

func grow(c Card) { c.Add(Power, 1) }
