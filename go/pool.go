package truedrift

import (
	"context"
	"sync"
)

// pool lends instances, and starts them only as concurrent calls need them.
type pool struct {
	start func(context.Context) (*instance, error)
	// lent holds a token for each instance in use.
	lent chan struct{}

	mu     sync.Mutex
	idle   []*instance
	closed bool
	calls  sync.WaitGroup
}

// get waits for an instance, which the caller must hand to put.
func (p *pool) get(ctx context.Context) (*instance, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case p.lent <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	i, err := p.reserve()
	if err != nil {
		<-p.lent
		return nil, err
	}
	if i == nil {
		if i, err = p.start(ctx); err != nil {
			p.release()
		}
	}
	return i, err
}

// reserve counts a call in, and takes the instance used last, if any is idle.
func (p *pool) reserve() (i *instance, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, ErrClosed
	}
	p.calls.Add(1)
	if last := len(p.idle) - 1; last >= 0 {
		i, p.idle[last] = p.idle[last], nil
		p.idle = p.idle[:last]
	}
	return i, nil
}

// put takes an instance back. One that has been closed leaves room for a fresh one.
func (p *pool) put(i *instance) {
	if !i.module.IsClosed() {
		p.mu.Lock()
		p.idle = append(p.idle, i)
		p.mu.Unlock()
	}
	p.release()
}

func (p *pool) release() {
	p.calls.Done()
	<-p.lent
}

// close refuses new calls, waits for running ones, and frees the instances.
func (p *pool) close(ctx context.Context) {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.calls.Wait()

	p.mu.Lock()
	defer p.mu.Unlock()
	for _, i := range p.idle {
		i.close(ctx)
	}
	p.idle = nil
}
