package conform

// checkSpecialised plays the game again, step by step, with nobody observing. That takes the kernel's
// shortcuts, and in a program that has one the kernel that was specialised for the rules.
func checkSpecialised(c *Playthrough) error {
	g, answers := c.game.NewGame(), &answerReplayer{Playthrough: c}
	g.SetDecider(answers)
	if err := g.Start(c.setup); err != nil {
		return err
	}
	for i := range c.digests {
		if err := answers.step(g, i); err != nil {
			return err
		}
	}
	if !c.over || c.looped {
		return nil
	}
	return expectEqual("the result with nobody observing", c.result, g.Result())
}
