package history_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/history"
)

func TestCredentialsAreRemoved(t *testing.T) {
	for address, want := range map[string]string{
		"https://ann:p@ss@a.test/x@y":                                     "https://a.test/x@y",
		"https://a.test/?page=2&access_token=abc&sort=asc":                "https://a.test/?page=2&sort=asc",
		"https://a.test/?apiKey=1&X-Amz-Signature=2&user%5Bpassword%5D=3": "https://a.test/",
		"https://a.test/cb?code=4/0AX4XfWh&state=af0ifjsldkj":             "https://a.test/cb",
		"https://a.test/#id_token=x&expires_in=3600":                      "https://a.test/#expires_in=3600",
		"https://a.test/#/orders?sid=1&tab=open":                          "https://a.test/#/orders?tab=open",
		"https://a.test/#Zk3xQ9vLm2Rt7YpA4sWd":                            "https://a.test/",
		"https://a.test/#Zk3xQ9vLm2Rt7YpA4sWd==":                          "https://a.test/",
		"https://a.test/?t=9f86d081884c7d659a2feaa0c55ad015":              "https://a.test/",
		"https://a.test/?i=123e4567-e89b-12d3-a456-426614174000":          "https://a.test/",
		"https://a.test/?id=eyJhbGciOiJIUzI1NiJ9.e30.abc":                 "https://a.test/",
		"https://a.test/cart;jsessionid=A1;v=2?x=1":                       "https://a.test/cart;v=2?x=1",
		"https://a.test/?next=%2Fhome%3Ftoken%3Dabc&a=1":                  "https://a.test/?a=1",
		"https://a.test/?a=1;token=abc":                                   "https://a.test/",
		"https://a.test/password-reset/Zk3xQ9vLm2Rt7YpA4sWd/edit":         "https://a.test/password-reset/-/edit",
	} {
		assert.Equal(t, want, history.WithoutCredentials(address))
	}
}

func TestOrdinaryAddressesStay(t *testing.T) {
	for _, address := range []string{
		"https://a.test/search?colour=red+or+blue+42&page=2&author=ann#results",
		"https://a.test/?state=open&country_code=DE&v=dQw4w9WgXcQ&from=2024-01-01T10:00:00Z",
		"https://a.test/orders/123e4567-e89b-12d3-a456-426614174000?orderId=123e4567-e89b-12d3-a456-426614174000",
		"https://a.test/docs#getting-started-with-version-2",
		"https://a.test/docs#addEventListenerOptions",
		"https://a.test/?next=%2Fhome%3Ftab%3D1&bad=100%",
		"http://localhost:3000/#/users/12?tab=roles",
		"file:///home/ann/page.html",
	} {
		assert.Equal(t, address, history.WithoutCredentials(address))
	}
}

func TestSearchesAreNotStored(t *testing.T) {
	assert.Equal(t, "https://a.test/find?page=2#top", history.Storable("https://a.test/find?q=red+shoes&search_query=x&page=2#top"))
	assert.Equal(t, "https://a.test/#/find", history.Storable("https://a.test/#/find?q=red"))
	assert.Equal(t, "https://a.test/#top", history.Storable("https://a.test/#top"))
}
