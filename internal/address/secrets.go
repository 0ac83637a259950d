package address

import (
	"slices"
	"strings"
	"unicode"

	"github.com/holdfast-dev/holdfast/internal/words"
)

var (
	// secretParts give a parameter away wherever they stand in its name, and secretWords as whole words.
	secretParts = strings.Fields("token secret passw passphrase passcode credential signature session sessid apikey accesskey authkey " +
		"authoriz authentic jwt saml csrf xsrf bearer assertion verifier")
	secretWords = strings.Fields("key sig sid pwd pw pass pin otp totp auth oauth nonce hmac ticket sess")
	// shortSecrets name a one-time secret as often as they name a country or a filter.
	shortSecrets = strings.Fields("code state")
	// secretSteps are path segments that a secret follows.
	secretSteps = strings.Fields("reset token verif confirm invit activat magic auth login unsubscribe")
)

// isNamedSecret reports whether a parameter's name, as its words, or a token in its value gives it away.
func isNamedSecret(words []string, value string) bool {
	return containsAny(strings.Join(words, ""), secretParts) || hasAny(words, secretWords) || isJWT(value) ||
		hasAny(words, shortSecrets) && (len(value) > 12 || len(value) > 5 && strings.ContainsFunc(value, unicode.IsDigit))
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
	return strings.FieldsFunc(words.Uncamel(name), func(r rune) bool { return !unicode.IsLetter(r) })
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
