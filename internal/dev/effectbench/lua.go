package effectbench

import (
	"context"
	_ "embed"

	lua "github.com/yuin/gopher-lua"

	fx "github.com/cantrip-cards/cantrip/effects"
	"github.com/cantrip-cards/cantrip/effects/body"
)

//go:embed effects.lua
var luaSource string

// A luaHost binds the API as a careful embedder would: one state, code that is
// compiled once, no reflection, and one userdata for each handle, made once.
// It counts no steps.
type luaHost struct {
	*lua.LState
	cards                map[fx.Card]*lua.LUserData
	players              map[fx.Player]*lua.LUserData
	cardMeta, playerMeta *lua.LTable
	stop                 context.CancelFunc
}

func inLua(n *names, stoppable bool) (map[string]effect, error) {
	h := &luaHost{LState: lua.NewState(), cards: map[fx.Card]*lua.LUserData{}, players: map[fx.Player]*lua.LUserData{}}
	h.cardMeta, h.playerMeta = h.metatable(cardMethods()), h.metatable(h.playerMethods())
	if stoppable {
		// Only a context that can end has a channel for Lua to poll. This one is never ended.
		ctx, cancel := context.WithCancel(context.Background())
		h.stop = cancel
		h.SetContext(ctx)
	}
	chunk, err := h.LoadString(luaSource)
	if err != nil {
		return nil, err
	}
	var args []lua.LValue
	for _, name := range []any{n.power, n.health, n.rank, n.suit, n.life, n.score, n.deck, n.hand, n.field} {
		args = append(args, &lua.LUserData{Value: name, Metatable: lua.LNil})
	}
	if err := h.CallByParam(lua.P{Fn: chunk, NRet: 1, Protect: true}, args...); err != nil {
		return nil, err
	}
	effects := map[string]effect{}
	h.CheckTable(-1).ForEach(func(name, fn lua.LValue) {
		effects[name.String()] = func(_ *body.Budget, _ fx.Game, _ fx.Card, you fx.Player, _ []fx.Target, _ fx.Event) {
			h.Push(fn)
			h.Push(wrap(h.players, you, h.playerMeta))
			h.Call(1, 0)
		}
	})
	return effects, nil
}

func (h *luaHost) metatable(methods map[string]lua.LGFunction) *lua.LTable {
	meta := h.NewTable()
	meta.RawSetString("__index", h.SetFuncs(h.NewTable(), methods))
	return meta
}

func wrap[T comparable](made map[T]*lua.LUserData, handle T, meta *lua.LTable) *lua.LUserData {
	u := made[handle]
	if u == nil {
		u = &lua.LUserData{Value: handle, Metatable: meta}
		made[handle] = u
	}
	return u
}

func arg[T any](l *lua.LState, i int) T { return l.CheckUserData(i).Value.(T) }

func push(l *lua.LState, v lua.LValue) int {
	l.Push(v)
	return 1
}

func (h *luaHost) pile(cards fx.Pile) *lua.LTable {
	t := h.CreateTable(len(cards), 0)
	for i, c := range cards {
		t.RawSetInt(i+1, wrap(h.cards, c, h.cardMeta))
	}
	return t
}

func cardMethods() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"get":  func(l *lua.LState) int { return push(l, lua.LNumber(arg[fx.Card](l, 1).Get(arg[fx.Stat](l, 2)))) },
		"name": func(l *lua.LState) int { return push(l, lua.LString(arg[fx.Card](l, 1).Name())) },
		"add": func(l *lua.LState) int {
			arg[fx.Card](l, 1).Add(arg[fx.Stat](l, 2), l.CheckInt(3))
			return 0
		},
		"moveToBottom": func(l *lua.LState) int {
			arg[fx.Card](l, 1).MoveToBottom(arg[fx.Zone](l, 2))
			return 0
		},
	}
}

func (h *luaHost) playerMethods() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"get":   func(l *lua.LState) int { return push(l, lua.LNumber(arg[fx.Player](l, 1).Get(arg[fx.Stat](l, 2)))) },
		"count": func(l *lua.LState) int { return push(l, lua.LNumber(arg[fx.Player](l, 1).Count(arg[fx.Zone](l, 2)))) },
		"cards": func(l *lua.LState) int { return push(l, h.pile(arg[fx.Player](l, 1).Cards(arg[fx.Zone](l, 2)))) },
		"draw":  func(l *lua.LState) int { return push(l, h.pile(arg[fx.Player](l, 1).Draw(l.CheckInt(2)))) },
		"opponent": func(l *lua.LState) int {
			return push(l, wrap(h.players, arg[fx.Player](l, 1).Opponent(), h.playerMeta))
		},
		"add": func(l *lua.LState) int {
			arg[fx.Player](l, 1).Add(arg[fx.Stat](l, 2), l.CheckInt(3))
			return 0
		},
		"set": func(l *lua.LState) int {
			arg[fx.Player](l, 1).Set(arg[fx.Stat](l, 2), l.CheckInt(3))
			return 0
		},
	}
}
