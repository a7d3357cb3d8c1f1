package client

import (
	"context"
	"net/http"
)

// VisibleWhenPublished says what publishing a result reveals. Show it to a user before you call [Client.Publish] for them.
const VisibleWhenPublished = "Anyone who has the address can read the verdict, its date, the bundle's name, the receipt and the whole report. " +
	"The report has every file's name, size and checksum and the names of signers, and it quotes lines and numbers from the files. " +
	"The files themselves stay private. Withdrawing closes the address, but cannot take back what a reader has saved."

// A Publication holds the links to a published result. They need no token, and cannot be guessed.
type Publication struct {
	// URL is the address of the page that shows the result.
	URL string `json:"url"`
	// BadgeURL is the address of an SVG badge that shows the verdict.
	BadgeURL string `json:"badge_url"`
	// Markdown shows the badge as a link to the page, for use in a README.
	Markdown string `json:"markdown"`
}

func (p Publication) isFromService() bool { return p.URL != "" && p.BadgeURL != "" }

// Publish gives a public address to the result with the given ID, which must be
// [Done]. If the result is published already, Publish returns the address that it has.
func (c Client) Publish(ctx context.Context, id string) (Publication, error) {
	return decode[Publication](c.callResult(ctx, http.MethodPut, id, "/publication"))
}

// Withdraw permanently closes the public address of the result with the given ID.
// Publishing the result again gives it a different address. It is not an error if
// the result is not published.
func (c Client) Withdraw(ctx context.Context, id string) error {
	_, err := c.callResult(ctx, http.MethodDelete, id, "/publication")
	return err
}
