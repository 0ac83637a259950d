package rank

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/selector"
	"github.com/holdfast-dev/holdfast/internal/trait"
	"github.com/holdfast-dev/holdfast/internal/volatile"
)

// pred reports whether the predicate says what the element is, rather than where.
func (d *describer) pred(pred *selector.Pred, own bool) bool {
	if pred.Value != "" && (own || d.anchor == "") {
		d.anchor = strings.ToLower(pred.Value)
	}
	switch pred.Kind {
	case selector.Class:
		d.addTest(className, own)
		d.name(pred, volatile.Class)
		if own {
			d.addValue(classUsers, log(len(d.target.Doc.WithClass(pred.Value))))
		}
	case selector.Attr:
		d.attribute(pred, own)
	case selector.Text, selector.HasText, selector.Wording, selector.Label, selector.Role:
		d.wording(pred, own)
	case selector.Has, selector.Not:
		d.add(holding)
		for i := range pred.Sub {
			quoted := d.quotesContent
			d.step(&pred.Sub[i], false)
			d.quotesContent = quoted || own && isContent(&pred.Sub[i])
		}
		return false
	case selector.Root, selector.UnderHost:
		return false
	default:
		d.position(pred.N, own)
		return false
	}
	return true
}

func isContent(step *selector.Step) bool {
	return slices.ContainsFunc(step.Preds, func(pred selector.Pred) bool {
		return pred.Kind >= selector.Text || pred.Kind == selector.Attr && (leadsToContent(pred.Name) || selector.IsWorded(pred.Name))
	})
}

// leadsToContent reports whether an attribute is an address that differs from record to record, as a form's does not.
func leadsToContent(attribute string) bool {
	return selector.IsAddress(attribute) && attribute != "action"
}

func (d *describer) position(n int, own bool) {
	d.positional = true
	switch n {
	case 1:
		d.addTest(firstSibling, own)
	case -1:
		d.addTest(lastSibling, own)
	default:
		d.addTest(nthSibling, own)
		d.addValue(farSibling, log(n)-log(2))
	}
}

func (d *describer) attribute(pred *selector.Pred, own bool) {
	switch name := pred.Name; {
	case pred.Op == selector.Exists:
		d.addTest(presence, own)
		return
	case slices.Contains(d.settings.TestIDs(), name):
		d.addTest(testID, own)
		d.testIDRank += slices.Index(d.settings.TestIDs(), name)
	case name == "id":
		d.addTest(id, own)
	case name == "class":
		d.addTest(className, own)
	case selector.IsAddress(name):
		d.address(pred, own)
		return
	case selector.IsWorded(name) || name == "value" && d.isButton:
		d.addTest(wordedAttr, own)
		d.words(pred)
		d.quotesContent = d.quotesContent || own && (name == "alt" || name == "title" || d.target.Tag == "a")
		return
	case name == "name" || name == "value" || name == "for" || name == "formcontrolname" || name == "autocomplete":
		d.addTest(formName, own)
	case name == "type" || name == "role" || name == "rel" && pred.Value != "author":
		d.addTest(kindAttr, own)
	case strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "aria-"):
		d.addTest(dataValue, own)
	default:
		d.addTest(semantic, own)
	}
	d.addIf(pred.Op != selector.Equals, stem)
	d.name(pred, volatile.Name)
}

func (d *describer) name(pred *selector.Pred, formOf func(string) volatile.Form) {
	form, known := d.forms[pred]
	if !known {
		form = formOf(pred.Value)
		d.forms[pred] = form
	}
	d.onTestIDs = d.onTestIDs && pred.Op == selector.Equals && form != volatile.Generated
	if form == volatile.Numbered && d.countsPlaces(pred.Value) {
		d.position(2, false)
	}
	if form != volatile.Plain {
		d.add([...]feature{volatile.Numbered: numbered, volatile.Utility: utility, volatile.State: state, volatile.Generated: generated}[form])
		return
	}
	d.addIf(strings.ContainsAny(pred.Value, "-_"), compound)
	d.addIf(volatile.IsLayoutName(pred.Value), layoutName)
}

// countsPlaces reports whether a number in the name is the position of the target or of one of its
// ancestors, as in "row-2", so that the name passes to another element when they are reordered.
func (d *describer) countsPlaces(name string) bool {
	for digits := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(digits)
		for n := d.target; n != nil; n = n.ParentElement() {
			if offset := number - int(n.TypeIndex); n.TypeCount > 1 && -1 <= offset && offset <= 1 {
				return true
			}
		}
	}
	return false
}

func (d *describer) address(pred *selector.Pred, own bool) {
	if pred.Name == "src" {
		d.addTest(source, own)
	} else {
		d.addTest(link, own)
	}
	d.quotesContent = d.quotesContent || own && leadsToContent(pred.Name)
	d.addIf(pred.Op == selector.Contains, linkPart)
	d.addIf(pred.Op == selector.Suffix, linkEnd)
	d.addIf(pred.Op == selector.Contains && !strings.Contains(pred.Value, "/"), hostOnly)
	d.addIf(strings.Contains(pred.Value, "//"), linkHost)
	d.addIf(strings.Contains(pred.Value, "?"), linkQuery)
	d.addIf(strings.HasPrefix(pred.Value, "#"), linkLocal)
	d.addIf(volatile.Text(pred.Value), linkFigures)
}

func (d *describer) wording(pred *selector.Pred, own bool) {
	switch {
	case pred.Op == selector.Exists:
		d.addTest(roleAlone, own)
		return
	case pred.Kind == selector.Text && pred.Op == selector.Prefix && own && pred.Value == d.caption:
		d.add(caption)
		d.basis = caption
		d.onTestIDs = false
		return
	case pred.Kind == selector.Role:
		d.addTest(accessible, own)
	case pred.Kind == selector.Label:
		d.addTest(label, own)
	default:
		d.addTest(text, own)
		d.addIf(pred.Kind == selector.Wording, byWording)
	}
	d.words(pred)
	if own {
		tag := d.target.Tag
		d.quotesContent = d.quotesContent || tag != "input" && tag != "select" && tag != "textarea"
		if pred.Op == selector.Contains {
			d.addIf(d.isButton, buttonPart)
			d.addValue(mentions, log(d.mentionsOf(pred.Value)))
		}
		isHeading := trait.IsHeading(d.target)
		d.addIf(isHeading, onHeading)
		d.addIf(isHeading && pred.Kind <= selector.HasText, headingLevel)
		d.addIf(tag == "p" || tag == "li" || tag == "div" || tag == "span", onProse)
	}
}

func (d *describer) mentionsOf(text string) int {
	return len(d.m.All(selector.Of(selector.Any(selector.Pred{Kind: selector.Wording, Op: selector.Contains, Value: text}))))
}

func (d *describer) words(pred *selector.Pred) {
	d.addIf(volatile.Text(pred.Value), figures)
	d.addIf(len(pred.Value) > 30, longText)
	if pred.Op == selector.Equals {
		d.addIf(len(pred.Value) < 8, shortText)
		return
	}
	d.add(partOfText)
	d.addIf(pred.Kind == selector.Text, sameCase)
	d.addIf(len(pred.Value) < 12 && !strings.Contains(pred.Value, " "), oneWord)
	d.addValue(partSize, log(len(pred.Value))-log(16))
}
