package check

import (
	"context"

	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

// Fix writes the report's confident repairs, and marks them as fixed. It passes over an entry that
// someone has changed since it was checked.
func Fix(ctx context.Context, path string, report Report) error {
	wanted := map[string]*Result{}
	for i, result := range report.Results {
		if result.Repair != nil && result.Repair.Confident {
			wanted[result.Name] = &report.Results[i]
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	repairs := map[string]selectorfile.Entry{}
	err := Update(ctx, path, func(file *selectorfile.File) ([]byte, error) {
		for _, entry := range file.Entries {
			if result := wanted[entry.Name]; result != nil && entry.Equal(result.entry) {
				entry.Selector, entry.Frames, entry.Fingerprint = result.Repair.Selector, result.Repair.Frames, result.Repair.fingerprint
				repairs[entry.Name] = entry
			}
		}
		return file.Replace(repairs), nil
	})
	for name := range repairs {
		wanted[name].Fixed = err == nil
	}
	return err
}
