package kernel

type savedMaskedValue struct {
	On    ID          `json:"on"`
	Stat  string      `json:"stat"`
	Value savedValue  `json:"value"`
	Masks []savedMask `json:"masks"`
}

type savedMask struct {
	Start int     `json:"start,omitempty"`
	End   int     `json:"end,omitempty"`
	Card  ID      `json:"card,omitempty"`
	Seen  seatSet `json:"seen,omitempty"`
}

func (g *Game) saveMaskedValues() (list []savedMaskedValue) {
	for _, m := range g.maskedValues {
		st := g.rules.Stats[m.stat]
		saved := savedMaskedValue{On: m.on, Stat: st.Qualified(), Value: g.saveValue(st, m.value)}
		for _, k := range m.masks {
			saved.Masks = append(saved.Masks, savedMask{k.Start, k.End, k.card, k.seen})
		}
		if g.stillHeld(m) {
			list = append(list, saved)
		}
	}
	return list
}

func (l *loader) maskedValues(list []savedMaskedValue) {
	for _, saved := range list {
		st, ok := l.stats.find(saved.Stat)
		if !ok {
			continue
		}
		m := maskedValue{on: l.object(saved.On), stat: st.index, value: l.value(st, saved.Value)}
		if st.Kind != TextStat && st.Kind != DefStat || len(saved.Masks) == 0 {
			corrupt("the stat %q has nothing to mask", saved.Stat)
		}
		from, size := 0, len(l.g.Show(st, m.value))
		for _, k := range saved.Masks {
			start := within("the start of a mask", k.Start, from, size)
			from = within("the end of a mask", k.End, start, size)
			m.masks = append(m.masks, TextMask{start, from, knowers{l.object(k.Card), k.Seen}})
		}
		l.g.maskedValues = append(l.g.maskedValues, m)
	}
}
