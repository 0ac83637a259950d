package history

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
)

var (
	// secretParts give a parameter away wherever they stand in its name, and secretWords as whole words.
	secretParts = strings.Fields("token secret passw passphrase passcode credential signature session sessid apikey accesskey authkey " +
		"authoriz authentic jwt saml csrf xsrf bearer assertion verifier")
	secretWords = strings.Fields("key sig sid pwd pw pass pin otp totp auth oauth nonce hmac ticket sess")
	// shortSecrets name a one-time secret as often as they name a country or a filter.
	shortSecrets = strings.Fields("code state")
	// typedNames are the parameters in which forms usually send what someone typed.
	typedNames = strings.Fields("q s k query search searchterm searchquery searchtext term terms keyword keywords text email username")
	// secretSteps are path segments that a secret follows.
	secretSteps = strings.Fields("reset token verif confirm invit activat magic auth login unsubscribe")
)

// WithoutCredentials returns an address without its user and password, and without the parameters,
// path segments and fragment that are named or shaped like a secret. The rest stays as it is written.
func WithoutCredentials(address string) string {
	rest, fragment, _ := strings.Cut(address, "#")
	rest, query, _ := strings.Cut(rest, "?")
	scheme := ""
	if at := strings.Index(rest, "://"); at >= 0 {
		scheme, rest = rest[:at+3], rest[at+3:]
	}
	host, _, _ := strings.Cut(rest, "/")
	clean := scheme + cleanPath(rest[strings.LastIndexByte(host, '@')+1:]) + cleanParameters("?", query, "&")
	if route, parameters, _ := strings.Cut(fragment, "?"); strings.HasPrefix(route, "/") || strings.HasPrefix(route, "!") {
		return clean + "#" + cleanPath(route) + cleanParameters("?", parameters, "&")
	}
	return clean + cleanParameters("#", fragment, "&")
}

// Storable returns an address as the history keeps it: without credentials, and without the
// parameters that usually carry what someone typed.
func Storable(address string) string {
	clean := WithoutCredentials(address)
	before, query, _ := strings.Cut(clean, "?")
	query, _, _ = strings.Cut(query, "#")
	after := strings.TrimPrefix(clean[len(before):], "?"+query)
	return before + withoutParameters("?", query, "&", func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		return slices.Contains(typedNames, strings.Join(wordsOf(name), ""))
	}) + after
}

func cleanPath(path string) string {
	segments, expected := strings.Split(path, "/"), false
	for i, segment := range segments {
		segment, parameters, _ := strings.Cut(segment, ";")
		if isJWT(segment) || expected && isRandom(segment) {
			segment = "-"
		}
		expected = expected || i > 0 && containsAny(strings.ToLower(segment), secretSteps)
		segments[i] = segment + cleanParameters(";", parameters, ";")
	}
	return strings.Join(segments, "/")
}

func cleanParameters(lead, parameters, separator string) string {
	return withoutParameters(lead, parameters, separator, isSecret)
}

func withoutParameters(lead, parameters, separator string, unwanted func(string) bool) string {
	kept := strings.Join(slices.DeleteFunc(strings.Split(parameters, separator), unwanted), separator)
	if kept == "" {
		return ""
	}
	return lead + kept
}

func isSecret(parameter string) bool {
	name, value, named := strings.Cut(parameter, "=")
	if name, value = unescape(name), unescape(value); !named || isRandom(name) {
		return isRandom(name)
	}
	words := wordsOf(name)
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	switch {
	case containsAny(strings.Join(words, ""), secretParts), has(secretWords), isJWT(value):
		return true
	case has(shortSecrets) && (len(value) > 12 || len(value) > 5 && strings.ContainsFunc(value, unicode.IsDigit)):
		return true
	case strings.ContainsAny(value, "?#;") || strings.HasPrefix(value, "/") || strings.Contains(value, "://"):
		// An address to come back to carries its own parameters.
		return WithoutCredentials(value) != strings.TrimRight(value, "?#;")
	default:
		// The id of a record is random too, and the page cannot be opened without it.
		return isRandom(value) && !has([]string{"id", "uuid"})
	}
}

// isRandom reports whether text holds a long run of characters that changes between digits, capitals
// and small letters more often than words do.
func isRandom(text string) bool {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(" ,:", r) }) {
		changes, last := 0, rune(0)
		for _, r := range run {
			if kind := kindOf(r); kind != 0 {
				if last != 0 && kind != last && (last != 'A' || kind != 'a') {
					changes++
				}
				last = kind
			}
		}
		if len(run) >= 16 && changes*5 >= len(run) || len(run) >= 24 && strings.Trim(run, "0123456789abcdefABCDEF-") == "" {
			return true
		}
	}
	return false
}

func kindOf(r rune) rune {
	switch {
	case unicode.IsDigit(r):
		return '0'
	case unicode.IsUpper(r):
		return 'A'
	case unicode.IsLower(r):
		return 'a'
	default:
		return 0
	}
}

func isJWT(text string) bool { return strings.HasPrefix(text, "eyJ") && len(text) >= 16 }

// wordsOf splits a name such as X-Api-Key or apiKey.
func wordsOf(name string) []string {
	var spaced strings.Builder
	last := rune(0)
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
