package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/holdfast-dev/holdfast/internal/fault"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

// Load reads a selector file.
func Load(path string) (*selectorfile.File, error) {
	source, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New(selectorfile.InvalidFile, "there is no %s; start one with holdfast add, or export one from the extension", path)
	}
	var data []byte
	if err == nil {
		defer source.Close()
		data, err = io.ReadAll(io.LimitReader(source, selectorfile.MaxBytes+1))
	}
	if err != nil {
		return nil, fault.New(selectorfile.InvalidFile, "the selector file cannot be read: %v", err)
	}
	file, err := selectorfile.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// LoadOrStart is Load for a file that may be missing or empty.
func LoadOrStart(path string) (*selectorfile.File, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return selectorfile.Parse(selectorfile.Empty())
	}
	return Load(path)
}

// Update changes a selector file as it is at this moment, one process at a time. Whenever it is
// stopped, the path holds the old file or the new one.
func Update(ctx context.Context, path string, change func(*selectorfile.File) ([]byte, error)) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	lock, err := takeLock(ctx)
	if err != nil {
		return cannotWrite(err)
	}
	defer lock.Close()
	file, err := LoadOrStart(path)
	if err != nil {
		return err
	}
	data, err := change(file)
	if err != nil || bytes.Equal(data, file.Bytes()) {
		return err
	}
	if err := replace(path, data); err != nil {
		return cannotWrite(err)
	}
	return nil
}

func cannotWrite(err error) error {
	return fault.New(selectorfile.InvalidFile, "the selector file cannot be written, and is as it was: %v", err)
}

// takeLock uses one file for all of a user's selector files, since an update takes a moment. It lies
// among the temporary ones, so that none turns up in a repository.
func takeLock(ctx context.Context) (*flock.Flock, error) {
	const retry = 10 * time.Millisecond
	lock := flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("holdfast-%d.lock", os.Getuid())))
	_, err := lock.TryLockContext(ctx, retry)
	return lock, err
}

// removeDrafts deletes what updates that were killed have left. Any that it cannot delete do no harm.
func removeDrafts(dir, prefix string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func replace(path string, data []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() || mode&0o200 == 0 {
			return fmt.Errorf("%s is read-only", path)
		}
	}
	dir, draft := filepath.Dir(path), "."+filepath.Base(path)+".holdfast-draft-"
	removeDrafts(dir, draft)
	next, err := os.CreateTemp(dir, draft+"*")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	_, err = next.Write(data)
	if err = errors.Join(err, next.Chmod(mode), next.Sync(), next.Close()); err != nil {
		return err
	}
	return os.Rename(next.Name(), path)
}
