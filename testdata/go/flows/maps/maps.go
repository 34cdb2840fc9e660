// Package maps has fields that are written before anything has made them.
package maps

type Index struct {
	name  string
	words map[string]int
}

func NewIndex(name string) *Index { return &Index{name: name} }

func (x *Index) Add(word string) { x.words[word]++ } // want: null-deref

type Request struct{ headers map[string]string }

func (r *Request) Set(name, value string) {
	if r.headers == nil {
		r.headers = map[string]string{}
	}
	r.headers[name] = value
}

func (r *Request) Authorize(token string) { r.headers["Authorization"] = token } // warn: null-deref

func (r *Request) SetTwo(a, b string) {
	r.Set(a, "")
	r.headers[b] = ""
}

type Client struct {
	host    string
	cookies map[string]string
}

func NewClient(host string) *Client { return &Client{host: host} }

func (c *Client) UseCookies(jar map[string]string) { c.cookies = jar }

func (c *Client) LogIn(id string) { c.cookies["session"] = id } // warn: null-deref

func (c *Client) Refresh(id string) {
	if _, ok := c.cookies["session"]; ok {
		c.cookies["session"] = id
	}
}
