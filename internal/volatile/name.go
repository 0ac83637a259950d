// Package volatile recognises, by form alone, the names, texts and URLs that will not last.
package volatile

import (
	"strings"
	"sync"
)

// Form is what an id, class or attribute value looks like.
type Form uint8

// The forms, from the most lasting.
const (
	Plain     Form = iota // words that someone chose
	Numbered              // words and a counter or record number: item-12, ember413
	Utility               // says how it looks, not what it is: mt-4, col-md-6, text-center
	State                 // comes and goes: active, is-open, odd, ng-dirty
	Generated             // holds a hash, a UUID or a framework's serial: css-1x2y3z, :r1:
)

// Class returns the form of a class name.
func Class(name string) Form {
	classForms.Lock()
	defer classForms.Unlock()
	form, known := classForms.byName[name]
	if !known {
		if classForms.byName == nil || len(classForms.byName) == maxKnownClasses {
			classForms.byName = map[string]Form{}
		}
		// The name is a slice of a page's snapshot, which the key must not keep alive.
		form = classForm(name)
		classForms.byName[strings.Clone(name)] = form
	}
	return form
}

// Every pick on a page asks about the classes of much the same ancestors.
var classForms struct {
	sync.Mutex
	byName map[string]Form
}

const maxKnownClasses = 4096

func classForm(name string) Form {
	switch {
	case isState(name):
		return State
	case isUtility(name):
		return Utility
	default:
		return Name(name)
	}
}

// Name returns the form of an id, or of any other value that a program reads: Plain, Numbered
// or Generated.
func Name(name string) Form {
	if isFrameworkSerial(name) {
		return Generated
	}
	form := Plain
	for from, to := nextSegment(name, 0); from < len(name); from, to = nextSegment(name, to) {
		form = max(form, segmentForm(name, from, to))
	}
	return form
}

// Stem is the lasting part of a name that also has a generated or numbered one.
type Stem struct {
	// Text includes the separators next to the part that was cut.
	Text           string
	AtStart, AtEnd bool
}

const minStemLetters = 4

// StemOf returns the longest run of plain words in a name that is not Plain itself.
func StemOf(name string) (Stem, bool) {
	var best Stem
	bestLetters, letters, start := minStemLetters-1, 0, 0
	closeRun := func(end int) {
		if text := strings.Trim(name[start:end], ":"); letters > bestLetters && len(text) < len(name) {
			best, bestLetters = Stem{text, strings.HasPrefix(name, text), strings.HasSuffix(name, text)}, letters
		}
	}
	for from, to := nextSegment(name, 0); from < len(name); from, to = nextSegment(name, to) {
		if segmentForm(name, from, to) == Plain {
			letters += to - from
			continue
		}
		closeRun(from)
		start, letters = to, 0
	}
	closeRun(len(name))
	return best, best.Text != ""
}

func nextSegment(name string, at int) (from, to int) {
	for from = at; from < len(name) && !isWordByte(name[from]); {
		from++
	}
	for to = from; to < len(name) && isWordByte(name[to]); {
		to++
	}
	return from, to
}

func segmentForm(name string, from, to int) Form {
	segment := name[from:to]
	before := name[:from]
	// React's useId, inside a longer name.
	if segment[0]|0x20 == 'r' && (strings.HasSuffix(before, ":") && strings.HasPrefix(name[to:], ":")) {
		return Generated
	}
	var digits, capitals, turns int
	for i := range len(segment) {
		if isDigit(segment[i]) {
			digits++
		} else if isUpper(segment[i]) {
			capitals++
		}
		if i > 0 && isDigit(segment[i]) != isDigit(segment[i-1]) {
			turns++
		}
	}
	letters := len(segment) - digits
	// CSS modules put their hash last, after two underscores or dashes.
	suspect := to == len(name) && len(segment) >= 5 && len(segment) <= 8 && (strings.HasSuffix(before, "__") || strings.HasSuffix(before, "--"))
	switch {
	case digits == 0:
		styled := (before == "css-" || before == "sc-") && len(segment) >= 5 && len(segment) <= 7
		return formIf(looksRandom(segment, capitals) || styled && (capitals > 0 || !isPronounceable(segment)), Generated)
	case letters == 0:
		return max(Numbered, formIf(digits >= 5, Generated))
	case isWordWithDigit(segment):
		return Plain
	case turns >= 2 && len(segment) >= 4, digits >= 5, len(segment) >= 4 && isHex(segment) && digits >= 2, suspect && (capitals > 0 || isDigit(segment[0])):
		return Generated
	case letters >= 4 && (looksRandom(strings.Trim(segment, "0123456789"), capitals) || isDigit(segment[0]) && !isPronounceable(segment)):
		return Generated
	case before == "css-" || before == "sc-":
		return Generated
	default:
		return Numbered
	}
}

func formIf(condition bool, form Form) Form {
	if condition {
		return form
	}
	return Plain
}

func isWordWithDigit(segment string) bool {
	switch strings.ToLower(segment) {
	case "h1", "h2", "h3", "h4", "h5", "h6", "i18n", "l10n", "a11y", "e2e", "b2b", "b2c", "2fa", "html5", "oauth2", "3d":
		return true
	default:
		return false
	}
}

// isFrameworkSerial knows the shapes of React's useId, which are too short to look random.
func isFrameworkSerial(name string) bool {
	return strings.Contains(name, "«") || strings.HasPrefix(name, "_r_") || strings.HasPrefix(name, "_R_") ||
		strings.Contains(name, "-_r_") || strings.Contains(name, "-_R_")
}

// looksRandom tells a letters-only hash (kQwXrT) from camel case (navBarItem) by its humps.
func looksRandom(word string, capitals int) bool {
	if len(word) < 5 || word[0] >= 0x80 {
		return false
	}
	if capitals == 0 || capitals == len(word) {
		return longestConsonantRun(word) >= 6
	}
	if head := strings.TrimRight(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"); len(head) >= 4 && head == strings.ToLower(head) && isPronounceable(head) {
		return false // userID
	}
	var humps, sound int
	for start := 0; start < len(word); {
		end := start + 1
		if acronym := len(word[start:]) - len(strings.TrimLeft(word[start:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")); acronym >= 4 && len(word) > 7 {
			humps, sound, start = humps+1, sound+acronym-1, start+acronym-1
			continue
		}
		for end < len(word) && !isUpper(word[end]) {
			end++
		}
		if humps++; end-start >= 3 && isPronounceable(word[start:end]) {
			sound += end - start
		}
		start = end
	}
	return humps >= 2 && 2*sound <= len(word) && (humps >= 3 || sound == 0) || humps >= 3 && len(word) <= 7 && sound <= 4
}

func isPronounceable(word string) bool {
	run := longestConsonantRun(word)
	return run < min(len(word), 5) && !strings.ContainsAny(word, "qzxQZX") || run <= 1 || strings.EqualFold(word, "btn") ||
		run < min(len(word), 4) && (strings.Contains(word, "ex") || strings.Contains(word, "ox") || strings.Contains(word, "qu"))
}

func longestConsonantRun(word string) int {
	longest, run := 0, 0
	for i := range len(word) {
		if run++; strings.IndexByte("aeiouy", word[i]|0x20) >= 0 || word[i] >= 0x80 {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

func isHex(segment string) bool { return strings.Trim(segment, "0123456789abcdefABCDEF") == "" }
func isDigit(c byte) bool       { return '0' <= c && c <= '9' }
func isUpper(c byte) bool       { return 'A' <= c && c <= 'Z' }
func isWordByte(c byte) bool    { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 }
