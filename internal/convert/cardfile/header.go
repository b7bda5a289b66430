package cardfile

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
)

// A role is a column that means the same in every file, with its headers in several languages, the
// least ambiguous first.
type role struct {
	key     string
	headers []string
}

var roles = []role{
	{Name, foldedList(`name, card name, nom, nom de la carte, nombre, nombre de la carta, nome, nome da carta, kartenname, naam, kaartnaam,
		namn, navn, nimi, nazwa, název, név, nume, isim, имя, название, назва, όνομα, 名前, カード名, 名称, 名稱, 名字, 卡名, 이름, 카드명,
		title, card title, titre, titel, título, titolo, tytuł, card, carte, karte, carta, kaart, karta, карта, bezeichnung`)},
	{Count, foldedList(`count, quantity, qty, copies, duplication, card count, number of copies, in deck, quantité, qté, nombre, nb,
		exemplaires, anzahl, menge, stück, cantidad, copias, quantità, copie, quantidade, qtd, aantal, antal, antall, määrä, ilość,
		liczba, počet, adet, количество, кількість, 枚数, 数量, 數量, 수량, 매수, amount`)},
	{Cost, foldedList(`cost, mana cost, casting cost, coût, coût de mana, kosten, manakosten, coste, costo, custo, kostnad, koszt,
		стоимость, вартість, コスト, 费用, 費用, 비용`)},
	{Type, foldedList(`type, type line, types, card type, typ, kartentyp, tipo, tyyppi, тип, タイプ, 種類, 类型, 類型, 유형`)},
	{Effect, foldedList(`effect, effet, effekt, efecto, effetto, efeito, efekt, эффект, 効果, 效果, 효과`)},
	{Text, foldedList(`text, rules text, oracle text, card text, rule text, oracle, rules, texte, regeltext, kartentext, texto, testo,
		tekst, teksti, текст, テキスト, 文本, 텍스트, description, desc, beschreibung, descripción, descrizione, descrição, beschrijving,
		beskrivning, opis, описание, 説明, 描述, 설명, ability`)},
	{ID, foldedList(`id, card id`)},
}

// synonyms are the headers that may stand for a stat of a game.
var synonyms = map[string][]string{
	"power":     foldedList(`pow, force, stärke, fuerza, forza, poder, сила, パワー, 力量`),
	"toughness": foldedList(`tou, endurance, widerstandskraft, resistencia, costituzione, выносливость, タフネス, 防御力`),
	"attack":    foldedList(`atk, attaque, angriff, ataque, attacco, aanval, атака, 攻撃力`),
	"defense":   foldedList(`def, defence, verteidigung, defensa, difesa, defesa, защита, 守備力`),
	"health":    foldedList(`hp, santé, gesundheit, salud, salute, здоровье, 体力`),
}

// MayMean reports whether a column's key is another word for a stat.
func MayMean(key, stat string) bool {
	return foldHeader(key) == foldHeader(stat) || slices.Contains(synonyms[foldHeader(stat)], foldHeader(key))
}

// commonHeaders help to tell a header from a card.
var commonHeaders = foldedSet(`power, toughness, pt, attack, defense, health, hp, level, rarity, set, artist, image, color, colour,
	suit, rank, value, points, faction, class, flavor, keywords, weight`)

func isHeader(text string) bool {
	w := foldHeader(text)
	return commonHeaders[w] || slices.ContainsFunc(roles, func(r role) bool { return slices.Contains(r.headers, w) })
}

// foldHeader normalizes a header: it folds case and accents, and drops all but letters and digits.
func foldHeader(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, fold.Name(norm.NFKC.String(header)))
}

func foldedList(list string) (all []string) {
	for w := range strings.SplitSeq(list, ",") {
		all = append(all, foldHeader(w))
	}
	return all
}

func foldedSet(list string) map[string]bool {
	set := map[string]bool{}
	for _, w := range foldedList(list) {
		set[w] = true
	}
	return set
}

// StatPrefix begins a header that is a stat's id, just as it is spelt.
const StatPrefix = "stats."

// StatHeader returns the header under which an import reads a stat back with the same id.
func StatHeader(id string) string {
	w := foldHeader(id)
	hasRole := isPT(id) || id == StampHeader || slices.ContainsFunc(roles, func(r role) bool { return slices.Contains(r.headers, w) })
	if hasRole && id != Cost || keyOf(id) != id {
		return StatPrefix + id
	}
	return id
}

// isPT reports whether a column holds both power and toughness, as in 2/3.
func isPT(key string) bool { return foldHeader(key) == "pt" || foldHeader(key) == "powertoughness" }

var camelBoundary = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// keyOf returns the key for a header that has no role: hitPoints is hit_points.
func keyOf(header string) string {
	if strings.HasPrefix(header, "x-") || strings.HasPrefix(header, StatPrefix) {
		return header
	}
	header = strings.ReplaceAll(camelBoundary.ReplaceAllString(norm.NFKC.String(header), "${1}_${2}"), ":", " ")
	return strings.ToLower(strings.Join(strings.Fields(header), " "))
}
