package devserver

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

// ports are the addresses of Temporal's listeners. Temporal binds them itself, so they are held until just before.
type ports struct {
	frontend, nexus, history, matching, worker netip.AddrPort

	held []net.Listener
}

// reservePorts takes the frontend's address, and free ports on the same host for the rest.
func reservePorts(frontend string) (*ports, error) {
	p := &ports{}
	address := frontend
	for _, port := range []*netip.AddrPort{&p.frontend, &p.nexus, &p.history, &p.matching, &p.worker} {
		listener, err := listen("Temporal server", address)
		if err != nil {
			p.release()
			return nil, err
		}
		p.held = append(p.held, listener)
		*port = netip.MustParseAddrPort(listener.Addr().String())
		address = netip.AddrPortFrom(port.Addr(), 0).String()
	}
	return p, nil
}

func (p *ports) release() {
	for _, listener := range p.held {
		listener.Close()
	}
	p.held = nil
}

// listen binds a loopback address and refuses any other. what names the listener in errors.
func listen(what, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return nil, fmt.Errorf("the embedded %s needs a host and a port, such as 127.0.0.1:7233, not %q", what, address)
	}
	ip, ok := loopback(host)
	if !ok {
		return nil, fmt.Errorf("the embedded %s asks for no key, so it listens only on loopback, not on %q", what, address)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(ip.String(), port))
	if err != nil {
		return nil, fmt.Errorf("the embedded %s cannot listen on %s: %w", what, address, err)
	}
	return listener, nil
}

// loopback reads a host that can only mean this machine. It asks no resolver, whose answer an attacker may choose.
func loopback(host string) (netip.Addr, bool) {
	if strings.EqualFold(host, "localhost") {
		return netip.AddrFrom4([4]byte{127, 0, 0, 1}), true
	}
	ip, err := netip.ParseAddr(host)
	return ip, err == nil && ip.IsLoopback()
}
