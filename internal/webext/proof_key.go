package webext

import "context"

// ProofKey holds the secrets of one sign-in. Challenge is the SHA-256 digest of Verifier.
type ProofKey struct {
	State     string `json:"state"`
	Verifier  string `json:"verifier"`
	Challenge string `json:"challenge"`
}

// NewProofKey has the browser make one.
func (b Browser) NewProofKey(ctx context.Context) (key ProofKey, err error) {
	err = b.decode(ctx, &key, "proofKey")
	return key, err
}
