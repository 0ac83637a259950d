package webext

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
)

// WithPrefix returns the items whose keys begin so, and spares reading the others, which may be large.
func (s Storage) WithPrefix(ctx context.Context, prefix string) (items map[string]json.RawMessage, err error) {
	var keys []string
	if err := s.browser.Do(ctx, s.path+"getKeys", &keys); err != nil {
		return nil, err
	}
	if keys = slices.DeleteFunc(keys, func(key string) bool { return !strings.HasPrefix(key, prefix) }); len(keys) > 0 {
		err = s.browser.Do(ctx, s.path+"get", &items, keys)
	}
	return items, err
}
