package main

import (
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
)

func TestTheToolsThroughTheSDKsClient(t *testing.T) {
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: asProcess("mcp")}, nil)
	require.NoError(t, err)
	defer client.Close()
	type arguments = map[string]any
	call := func(tool string, with arguments) (*mcp.CallToolResult, string) {
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: with})
		require.NoError(t, err)
		return result, result.Content[0].(*mcp.TextContent).Text
	}
	say := func(tool string, with arguments) string {
		result, text := call(tool, with)
		require.False(t, result.IsError, text)
		return text
	}

	listed, err := client.ListTools(t.Context(), nil)
	require.NoError(t, err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
	}
	require.Subset(t, names, []string{"open", "close", "snapshot", "click", "type", "text", "wait", "select", "test", "extract", "pick"})

	result, text := call("snapshot", nil)
	require.True(t, result.IsError)
	require.Contains(t, text, "NoPage: ")

	result, text = call("select", arguments{"target": "e1"})
	require.Regexp(t, `^Usage: .*"target".*; select takes .*targets`, text)
	require.Equal(t, "Usage", result.StructuredContent.(arguments)["error"].(arguments)["name"])

	site := servePages(t, map[string]string{"/": clickLog + `<input aria-label=Name><ul>` + numbered(2, `<li>Row #<button data-n=#>Go</button>`) + "</ul><button data-testid=checkout>Pay</button>"})
	say("open", arguments{"url": site})
	require.Equal(t, "the result is empty", say("snapshot", arguments{"html": tempFile(t, "bare.html", "<p>Words")}))
	require.Contains(t, say("snapshot", nil), `e7 button "Go"`)
	say("type", arguments{"target": "e2", "text": "Ada"})
	say("click", arguments{"target": "e7", "timeout": "20s"})
	result, _ = call("text", arguments{"target": "#log"})
	require.Equal(t, arguments{"text": "1"}, result.StructuredContent)

	result, _ = call("click", arguments{"target": "e7", "within": "e4"})
	require.True(t, result.IsError)
	require.Equal(t, "NotWithin", result.StructuredContent.(arguments)["error"].(arguments)["name"])

	require.Contains(t, say("select", arguments{"targets": []string{"e8"}, "as": "css"}), "checkout")
	require.NotContains(t, say("select", arguments{"targets": []string{"e8"}, "settings": arguments{"neverPatterns": []string{"check*"}}}), "checkout")
	require.Contains(t, say("extract", arguments{"recipe": itemRecipe(t, ""), "sources": []string{site}}), "Row 1")
	_, text = call("test", arguments{"selector": "li", "html": "-"})
	require.Contains(t, text, "no standard input")
	require.Equal(t, "ended the browser\n", say("close", nil))
}
