package volatile

import (
	"strings"

	"github.com/holdfast-dev/holdfast/internal/words"
)

var (
	stateWords = words.SetOf(`active inactive selected unselected current open opened closed collapsed expanded checked unchecked
		disabled enabled focus focused focusing hover hovered pressed visible hidden show shown hide showing on off loading
		loaded lazyloaded lazyload lazyloading lazy ready pending busy valid invalid dirty pristine touched untouched odd even
		first last highlighted highlight sticky stuck scrolled dragging animated animating entered initialized inserted js`)
	statePrefixes = words.SetOf(`is has was ng no wf`)

	utilityWords = words.SetOf(`flex grid block inline contents table relative absolute fixed static container row col clearfix
		clear cf left right center centered bold italic underline uppercase lowercase capitalize truncate border rounded shadow
		transition transform group peer grow shrink small large medium big tiny white black dark light invisible antialiased
		outline nowrap fade`)
	// A utility that takes a value is one of these, then only values.
	utilityPrefixes = words.SetOf(`m mt mb ml mr mx my ms me p pt pb pl pr px py ps pe w h min max d g gx gy z u sr col cols row gap space
		flex grid inline items justify align self place content order offset span text font leading tracking bg border rounded
		shadow opacity overflow top bottom left right inset float pull push position display margin padding width height size
		cursor pointer select whitespace break object aspect transition duration ease delay translate scale rotate ring outline
		fill stroke shrink grow basis line list visible hidden xs sm md lg xl small medium large color fs fw lh decoration`)
	utilityValues = words.SetOf(`xxs xs sm md lg xl xxl x y t b l r s e w h px auto full screen none fit min max start end center left right
		top bottom middle between around evenly stretch baseline row col cols rows column reverse wrap nowrap flex block inline grid
		hidden visible scroll only relative absolute fixed white black gray grey slate zinc neutral red green blue yellow transparent
		current primary secondary muted light dark base normal medium semibold bold tight snug relaxed wide sans serif mono solid
		pointer events cover contain all colors opacity transform in out span clamp height width items content self size weight
		words square small large uppercase underline offset no half`)
)

func isState(class string) bool {
	lower := strings.ToLower(class)
	if first, _, found := strings.Cut(strings.ReplaceAll(lower, "_", "-"), "-"); found && (statePrefixes[first] || first == "current") {
		return true
	}
	if len(class) > 2 && class[:2] == "is" && isUpper(class[2]) {
		return true
	}
	return stateWords[lower[strings.LastIndexAny(lower, "-_")+1:]] && !strings.HasSuffix(lower, "-js")
}

func isUtility(class string) bool {
	if strings.ContainsAny(class, ":[/!@.%") || utilityWords[class] {
		return true
	}
	prefix, values, found := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(class, "tw-"), "-"), "-")
	if !found {
		stem := strings.TrimRight(class, "0123456789")
		return stem != class && stem != "h" && utilityPrefixes[stem]
	}
	if !utilityPrefixes[prefix] {
		return false
	}
	for value := range strings.SplitSeq(values, "-") {
		if value != "" && !utilityValues[value] && !isDigit(value[0]) {
			return prefix == "bg" || prefix == "u"
		}
	}
	return true
}

// IsStateAttribute reports whether a data attribute, named without "data-", holds state or the
// bookkeeping of layout, loading and tracking.
func IsStateAttribute(name string) bool {
	return bookkeepingWords[name[strings.LastIndexByte(name, '-')+1:]]
}

var bookkeepingWords = words.SetOf(`state status index idx position pos order count width height size sizes src srcset style color
	orientation side align theme value time timestamp token nonce reactid key`)

// IsLayoutName reports whether a name ends in a word for a box rather than for what is in it.
func IsLayoutName(name string) bool {
	return layoutWords[strings.ToLower(name[strings.LastIndexAny(name, "-_")+1:])]
}

var layoutWords = words.SetOf(`wrapper wrap container inner outer content row col column columns block box section item left right
	top bottom body group layout grid module component element widget`)
