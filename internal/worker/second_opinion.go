package worker

import "context"

// This file's name sorts after keep.go, so its hook runs once the pick is in the history.
func init() {
	OnSettle = append(OnSettle, func(ctx context.Context, w *Worker, s *Session) error {
		return w.consult(ctx, s.Tab, s.ID(), s.Picker.Request, s.Answer.Candidates)
	})
	OnAccessToken = append(OnAccessToken, func(ctx context.Context, w *Worker, token string) error {
		w.account().Lend(ctx, token)
		return nil
	})
}
