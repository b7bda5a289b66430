package ir

// Walk reports, in order, each atom that code reads and each function that it
// calls directly, within closures too. Assigning to a whole variable does not
// read it.
func Walk(code []Stmt, read func(Atom), call func(*Func)) { walker{read, call}.stmts(code) }

type walker struct {
	read func(Atom)
	call func(*Func)
}

func (w walker) stmts(code []Stmt) {
	for _, s := range code {
		switch s := s.(type) {
		case Let:
			w.expr(s.Value)
		case Store:
			if p := s.Place; p.Deref || p.Index != nil || len(p.Path) > 0 {
				w.place(p)
			}
			w.read(s.Value)
		case If:
			w.expr(s.Cond)
			w.stmts(s.Then)
			w.stmts(s.Else)
		case Loop:
			w.stmts(s.Body)
		case Block:
			w.stmts(s.Body)
		case Return:
			w.atoms(s.Values...)
		case Fail:
			w.expr(s.Fault)
		}
	}
}

func (w walker) atoms(atoms ...Atom) {
	for _, a := range atoms {
		if a != nil {
			w.read(a)
		}
	}
}

func (w walker) place(p Place) {
	w.atoms(p.Root, p.Index)
	for _, step := range p.Path {
		w.atoms(step.Index)
	}
}

func (w walker) expr(e Expr) {
	switch e := e.(type) {
	case Atom:
		w.read(e)
	case Unary:
		w.atoms(e.X)
	case Binary:
		w.atoms(e.X, e.Y)
	case IsNil:
		w.atoms(e.X)
	case OutOfRange:
		w.atoms(e.X, e.Limit)
	case Convert:
		w.atoms(e.X)
	case Assert:
		w.atoms(e.X)
	case Len:
		w.atoms(e.X)
	case Cap:
		w.atoms(e.X)
	case Slice:
		w.atoms(e.X, e.Low, e.High, e.Max)
	case Make:
		w.atoms(e.Len, e.Cap)
	case Grow:
		w.atoms(e.X, e.Cap)
	case Lookup:
		w.atoms(e.Map, e.Key)
	case Keys:
		w.atoms(e.Map, e.Into)
	case Copy:
		w.atoms(e.To, e.From)
	case Clear:
		w.atoms(e.X)
	case Put:
		w.atoms(e.Map, e.Key, e.Value)
	case Delete:
		w.atoms(e.Map, e.Key)
	case Concat:
		w.atoms(e.Parts...)
	case Load:
		w.place(e.Place)
	case Addr:
		w.place(e.Place)
	case Compose:
		for _, element := range e.Elements {
			w.read(element.Value)
		}
	case Closure:
		w.stmts(e.Func.Body)
	case Call:
		if e.Func != nil {
			w.call(e.Func)
		}
		w.atoms(e.Value)
		w.atoms(e.Args...)
	}
}
