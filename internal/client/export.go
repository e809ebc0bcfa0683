package client

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/lore/lore/schemas"
)

// Export copies a space, or one user, to out as JSON Lines, a whole line at a time, and returns the number of records.
// A stream that stops before its End record is an error.
func (c *Client) Export(ctx context.Context, r schemas.Caller, out io.Writer) (int, error) {
	response, err := retry(ctx, c, func() (*http.Response, error) { return c.send(ctx, http.MethodGet, "/v1/export", r) })
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	var last []byte
	count := 0
	for lines := bufio.NewReader(response.Body); ; count++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return 0, schemas.Errorf(schemas.Unavailable, "the export broke off after %d lines: %w", count, err)
		}
		if _, err := out.Write(line); err != nil {
			return 0, err
		}
		last = line
	}
	var record schemas.Record
	if json.Unmarshal(last, &record) != nil || record.End == nil || record.End.Records != count-2 {
		return 0, schemas.Errorf(schemas.Unavailable, "the export broke off after %d lines; the server's log has the cause", count)
	}
	return record.End.Records, nil
}
