package check

import (
	"encoding/xml"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/engine"
)

type junitSuite struct {
	XMLName  xml.Name
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Suites   []junitSuite `xml:"testsuite"`
	Cases    []junitCase  `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    engine.Standing `xml:"type,attr"`
	Message string          `xml:"message,attr"`
	Details string          `xml:",chardata"`
}

func (r Report) junitSuite(element, name string) junitSuite {
	suite := junitSuite{XMLName: xml.Name{Local: element}, Name: name, Tests: len(r.Results)}
	suite.Failures, suite.Errors = r.Count()
	return suite
}

// JUnit returns the report as JUnit XML, with a suite for each page. A selector at fault is a
// failure, and one that could not be checked is an error.
func (r Report) JUnit() ([]byte, error) {
	all := r.junitSuite("testsuites", "holdfast check")
	for _, page := range r.byPage() {
		suite := page.junitSuite("testsuite", page.Results[0].URL)
		for _, result := range page.Results {
			each := junitCase{Name: result.Name, Class: result.URL}
			switch problem := (&junitProblem{result.Status, result.finding(), strings.Join(result.details(), "\n")}); {
			case result.Status == Unchecked:
				each.Error = problem
			case result.Fixed:
				each.Output = "fixed: " + problem.Message + "\n" + problem.Details
			case result.failed():
				each.Failure = problem
			}
			suite.Cases = append(suite.Cases, each)
		}
		all.Suites = append(all.Suites, suite)
	}
	body, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}
