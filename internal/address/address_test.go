package address_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holdfast-dev/holdfast/internal/address"
)

func TestCredentialsAreRemoved(t *testing.T) {
	for written, want := range map[string]string{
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
		assert.Equal(t, want, address.WithoutCredentials(written))
	}
}

func TestOrdinaryAddressesStay(t *testing.T) {
	for _, written := range []string{
		"https://a.test/search?colour=red+or+blue+42&page=2&author=ann#results",
		"https://a.test/?state=open&country_code=DE&v=dQw4w9WgXcQ&from=2024-01-01T10:00:00Z",
		"https://a.test/orders/123e4567-e89b-12d3-a456-426614174000?orderId=123e4567-e89b-12d3-a456-426614174000",
		"https://a.test/docs#getting-started-with-version-2",
		"https://a.test/docs#addEventListenerOptions",
		"https://a.test/?next=%2Fhome%3Ftab%3D1&bad=100%",
		"http://localhost:3000/#/users/12?tab=roles",
		"file:///home/ann/page.html",
	} {
		assert.Equal(t, written, address.WithoutCredentials(written))
	}
}

func TestSearchesAreNotStored(t *testing.T) {
	for written, want := range map[string]string{
		"https://a.test/find?q=hats&search_query=x&page=2#top": "https://a.test/find?page=2#top",
		"https://a.test/#/find?q=hats":                         "https://a.test/#/find",
		"https://a.test/#q=hats&tab=all":                       "https://a.test/#tab=all",
		"https://a.test/login?next=%2Ffind%3Fq%3Dhats":         "https://a.test/login",
		"https://a.test/?q=&sort=asc":                          "https://a.test/?q=&sort=asc",
		"https://a.test/shop?_nkw=red+shoes&page=2":            "https://a.test/shop?page=2",
		"https://a.test/search/red%20shoes/2":                  "https://a.test/search/-/2",
		"https://a.test/#/s/red+shoes":                         "https://a.test/#/s/-",
		"https://a.test/wiki/red%20shoes":                      "https://a.test/wiki/red%20shoes",
	} {
		stored := address.Storable(written, "red shoes")
		assert.Equal(t, want, stored)
		assert.True(t, address.SamePage(stored, written), written)
	}
	assert.Equal(t, []string{"red shoes", "a&b"}, address.Parts("https://a.test/en/search/red%20shoes?what=a%26b&q=x&token=y"))
}

func TestOnlyTheUserIsTakenFromAnAddressThatMustStillWork(t *testing.T) {
	for written, want := range map[string]string{
		"https://ann:p@ss@a.test:81/x@y?key=1#a@b": "https://a.test:81/x@y?key=1#a@b",
		"https://a.test?to=ann@b.test":             "https://a.test?to=ann@b.test",
		"/go?to=https://ann@b.test":                "/go?to=https://ann@b.test",
		"file:///100%.html":                        "file:///100%.html",
	} {
		assert.Equal(t, want, address.WithoutUser(written))
	}
}

func TestPagesDifferByPathAndRoute(t *testing.T) {
	const cart = "https://shop.test/cart?step=2"
	assert.True(t, address.SamePage(cart, "https://ann:pw@shop.test/cart/#total"))
	for _, other := range []string{"https://shop.test/", "https://shop.test/cart/2", "https://shop.test/cart#/other", "https://other.test/cart"} {
		assert.False(t, address.SamePage(cart, other), other)
	}
}

func FuzzWhatIsStoredHoldsNoSecret(f *testing.F) {
	f.Add("https://shop.test/a;b=c/search/x?d=%2Fe%3Ff#!/g?h=i")
	f.Add("file:///a%zz?next=https://b@c/?d#e")
	f.Fuzz(func(t *testing.T, written string) {
		stored := address.Storable(written, address.Parts(written)...)
		assert.Equal(t, address.Origin(written), address.Origin(address.WithoutUser(written)))
		assert.LessOrEqual(t, strings.Count(stored, "="), strings.Count(written, "="))
		const secret = "s3cr3t"
		if page, _, _ := strings.Cut(written, "#"); !strings.Contains(page, secret) {
			assert.NotContains(t, address.Storable("https://shop.test/?"+page+"&token="+secret+"&q="+secret), secret)
		}
	})
}
