package address

import (
	"net/url"
	"slices"
	"strings"
)

// blank stands for a path segment that was taken out.
const blank = "-"

var (
	// typedNames are the parameters in which forms usually send what someone typed.
	typedNames = strings.Fields("q s k query search searchterm searchquery searchtext term terms keyword keywords text email username")
	// searchSteps are the path segments that a search may follow: whole, or as a part of one.
	searchSteps, searchStepParts = strings.Fields("s q"), strings.Fields("search find result query such recherch busca busqu cerca zoek")
)

// WithoutCredentials returns an address without its user and password, and without the parameters,
// path segments and fragment that are named or shaped like a secret.
func WithoutCredentials(address string) string { return sieve{}.address(address) }

// Storable returns an address without credentials and without what someone typed: the parameters
// that usually carry that, and the Parts that are known to.
func Storable(address string, typed ...string) string {
	return sieve{func(part string) bool { return slices.Contains(typed, part) }}.address(address)
}

// Parts returns the values in an address that only the page can tell from typed ones.
func Parts(address string) []string {
	parts := []string{}
	sieve{func(part string) bool {
		parts = append(parts, part)
		return false
	}}.address(address)
	return parts
}

// sieve takes secrets out of an address, and what was typed too unless isTyped is nil.
type sieve struct{ isTyped func(part string) bool }

func (s sieve) address(address string) string {
	scheme, host, rest := split(address)
	rest, fragment, _ := strings.Cut(rest, "#")
	clean := scheme + host + s.route(rest)
	if isRoute(fragment) {
		return clean + "#" + s.route(fragment)
	}
	return clean + s.parameters("#", fragment, "&")
}

func (s sieve) route(route string) string {
	path, query, _ := strings.Cut(route, "?")
	segments, afterSecretStep, afterSearchStep := strings.Split(path, "/"), false, false
	for i, segment := range segments {
		segment, parameters, _ := strings.Cut(segment, ";")
		step := strings.ToLower(segment)
		if isJWT(segment) || afterSecretStep && isRandom(segment) || afterSearchStep && s.isTyped != nil && s.isTyped(unescape(segment)) {
			segment = blank
		}
		afterSecretStep = afterSecretStep || i > 0 && containsAny(step, secretSteps)
		afterSearchStep = afterSearchStep || slices.Contains(searchSteps, step) || containsAny(step, searchStepParts)
		segments[i] = segment + s.parameters(";", parameters, ";")
	}
	return strings.Join(segments, "/") + s.parameters("?", query, "&")
}

func (s sieve) parameters(lead, parameters, separator string) string {
	kept := strings.Join(slices.DeleteFunc(strings.Split(parameters, separator), s.drops), separator)
	if kept == "" {
		return ""
	}
	return lead + kept
}

func (s sieve) drops(parameter string) bool {
	name, value, named := strings.Cut(parameter, "=")
	if name, value = unescape(name), unescape(value); !named || isRandom(name) {
		return isRandom(name)
	}
	words := wordsOf(name)
	switch {
	case isNamedSecret(words, value):
		return true
	case s.isTyped != nil && value != "" && (slices.Contains(typedNames, strings.Join(words, "")) || s.isTyped(value)):
		return true
	case strings.ContainsAny(value, "?#;") || strings.HasPrefix(value, "/") || strings.Contains(value, "://"):
		// An address to come back to carries its own parameters.
		return s.address(value) != strings.TrimRight(value, "?#;")
	default:
		// The id of a record is random too, and the page cannot be opened without it.
		return isRandom(value) && !hasAny(words, []string{"id", "uuid"})
	}
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
