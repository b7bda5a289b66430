package bigpack_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/engine"
	"github.com/cantrip-cards/cantrip/internal/dev/bench/bigpack"
	"github.com/cantrip-cards/cantrip/live"
)

func cpu() time.Duration {
	var r syscall.Rusage
	syscall.Getrusage(0, &r)
	return time.Duration(r.Utime.Nano() + r.Stime.Nano())
}
func BenchmarkEdit(b *testing.B) {
	for _, per := range []int{10, 1000, 30000} {
		b.Run(fmt.Sprint(per), func(b *testing.B) {
			dir := b.TempDir()
			p := bigpack.New(30_000, per)
			p.Write(dir)
			old := time.Now().Add(-time.Hour)
			fs, _ := filepath.Glob(dir + "/*")
			for _, f := range fs {
				os.Chtimes(f, old, old)
			}
			packs, err := live.Open(dir)
			if err != nil {
				b.Fatal(err)
			}
			match, _ := packs.Game().NewMatch(engine.Setup{})
			var all time.Duration
			for i := 0; b.Loop(); i++ {
				p.Cards[15000].Name = fmt.Sprint("New ", i)
				p.Save(dir, 15000)
				t := cpu()
				ok, err := packs.Reload()
				match, err = packs.Carry(match)
				all += cpu() - t
				if !ok || err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(all.Seconds()*1000/float64(b.N), "cpu-ms")
		})
	}
}
