// Command browser prints the path of the browser that Holdfast would use, or fails if there is none.
package main

import (
	"fmt"
	"log"

	"github.com/holdfast-dev/holdfast/internal/chrome"
)

func main() {
	path, err := chrome.Find()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}
