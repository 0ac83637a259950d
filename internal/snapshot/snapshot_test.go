package snapshot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/sample"
	"github.com/holdfast-dev/holdfast/internal/snapshot"
)

// buffer writes "|" for the end of a field.
func buffer(fields string) string { return strings.ReplaceAll(fields, "|", "\x7f") }

const whole = `~0|<1 p|@class|a|'x|<2 b|>|{3 svg|>|>|>|`

func decode(t require.TestingT, buffers ...string) *dom.Document {
	doc := dom.NewDocument(false)
	for _, fields := range buffers {
		require.NoError(t, snapshot.Apply(doc, buffer(fields)))
	}
	return doc
}

func TestAWholeDocument(t *testing.T) {
	doc := decode(t, whole)
	assert.Equal(t, "x", doc.WithClass("a")[0].Text())
	assert.Equal(t, []*dom.Node{doc.Node(2), doc.Node(3)}, doc.Node(1).Children)
	assert.True(t, doc.Node(3).Foreign)
}

func TestDamageIsRefused(t *testing.T) {
	for _, fields := range []string{
		`~0`, `~0|`, `~9|>|`, `>|`, `!0|`, `~0|?|>|`, `~0|<x p|>|>|`, `~0|<4|>|>|`, `~0|<0 p|>|>|`, `~0|#|>|>|`, `~0|=2|>|`, `~1|=2|=2|>|`,
		`~0|<4 #document|>|>|`, `~1|#|#|>|>|>|`,
	} {
		assert.ErrorIs(t, snapshot.Apply(decode(t, whole), buffer(fields)), snapshot.ErrDamaged, fields)
	}
}

// element is a stand-in for the DOM, which writes buffers as the page port does.
type element struct {
	id               int
	tag, class, text string
	children         []*element
}

func (e *element) attributes() string {
	if e.class == "" {
		return ""
	}
	return "@class|" + e.class + "|"
}

func (e *element) content(kept ...*element) string {
	out := "'" + e.text + "|"
	for _, child := range e.children {
		if slices.Contains(kept, child) {
			out += fmt.Sprintf("=%d|", child.id)
		} else {
			out += fmt.Sprintf("<%d %s|%s%s", child.id, child.tag, child.attributes(), child.content())
		}
	}
	return out + ">|"
}

func (e *element) all() []*element {
	all := []*element{e}
	for _, child := range e.children {
		all = append(all, child.all()...)
	}
	return all
}

func (e *element) restated(kept []*element) string {
	return fmt.Sprintf("~%d|%s", e.id, e.content(kept...))
}

// lookups returns what the indexes find, which must hold nothing that a patch has taken away.
func lookups(doc *dom.Document) (found [][]int32) {
	for _, nodes := range [][]*dom.Node{
		doc.WithTag("p"), doc.WithClass("a"), doc.WithAttr("class"), doc.WithAttrValue("class", "a b"), doc.WithAttrPart("class", "a"),
		doc.Spelling(sample.Texts[1]), doc.Mentioning(sample.Texts[1]),
	} {
		found = append(found, sample.Orders(nodes))
	}
	return found
}

func TestAPatchedIndexEqualsAFreshOne(t *testing.T) {
	sample.Check(t, func(t *rapid.T, dice sample.Dice) {
		root := &element{}
		doc := decode(t, root.restated(nil))
		for id := 1; id < 30; id++ {
			at, patch := sample.Of(dice, root.all()), ""
			child := &element{id: id, tag: sample.Of(dice, []string{"p", "b"}), class: sample.Of(dice, sample.Names), text: sample.Of(dice, sample.Texts)}
			switch change := dice(4); {
			case change == 1 && at != root:
				at.class = sample.Of(dice, []string{"", "a", "a b"})
				patch = fmt.Sprintf("!%d|%s", at.id, at.attributes())
			case change >= 2 && len(at.children) > 0:
				child, at.children = at.children[0], at.children[1:]
				if patch, at = at.restated(at.children), sample.Of(dice, root.all()); change == 2 {
					break
				}
				fallthrough
			default:
				kept := slices.Clone(at.children)
				at.children = slices.Insert(at.children, dice(len(kept)+1), child)
				patch += at.restated(kept)
			}
			require.NoError(t, snapshot.Apply(doc, buffer(patch)))
			if dice.Rarely(3) {
				fresh := decode(t, root.restated(nil))
				require.Equal(t, sample.Outline(fresh.Root), sample.Outline(doc.Root))
				require.Equal(t, lookups(fresh), lookups(doc))
			}
		}
	})
}

func FuzzApply(f *testing.F) {
	for _, patch := range []string{`!2|@id|a|`, `~1|#|<4 i|>|>|=3|'y|>|`, `~1|>|~0|=1|<2 b|>|>|`} {
		f.Add(patch)
	}
	f.Fuzz(func(t *testing.T, patch string) {
		doc := decode(t, whole)
		if snapshot.Apply(doc, buffer(patch)) != nil {
			return
		}
		sample.Outline(doc.Root)
		for i, n := range doc.Nodes {
			require.EqualValues(t, i, n.Order)
		}
	})
}
