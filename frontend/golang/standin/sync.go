package standin

func Sync_Mutex_Lock(m *int32)      { _ = *m; lock(m) }
func Sync_Mutex_Unlock(m *int32)    { _ = *m; unlock(m) }
func Sync_RWMutex_Lock(m *int32)    { _ = *m; lock(m) }
func Sync_RWMutex_Unlock(m *int32)  { _ = *m; unlock(m) }
func Sync_RWMutex_RLock(m *int32)   { _ = *m; lock(m) }
func Sync_RWMutex_RUnlock(m *int32) { _ = *m; unlock(m) }

func Sync_WaitGroup_Wait(wg *int32)         { _ = *wg; await(0, 0) }
func Sync_WaitGroup_Go(wg *int32, f func()) { _ = *wg; go f() }

func Sync_Once_Do(done *int32, f func()) {
	if *done == 0 {
		*done = 1
		f()
	}
}

// A pool gives back what it was given last, as it mostly does.
func Sync_Pool_Put(kept *any, x any) { *kept = x }

// Sync_Pool_Get is also passed the address of the pool's field New.
func Sync_Pool_Get(kept *any, create *func() any) any {
	x := *kept
	if *kept = nil; x == nil && *create != nil {
		return (*create)()
	}
	return x
}

func Sync_atomic_Value_Load(v *any) any     { return *v }
func Sync_atomic_Value_Store(v *any, x any) { *v = x }

func Sync_atomic_Value_Swap(v *any, x any) (old any) {
	old, *v = *v, x
	return old
}

func Sync_atomic_Pointer_Load(p **byte) *byte     { return *p }
func Sync_atomic_Pointer_Store(p **byte, x *byte) { *p = x }

func Sync_atomic_Pointer_Swap(p **byte, x *byte) (old *byte) {
	old, *p = *p, x
	return old
}

func Sync_Map_Load(m *map[any]any, key any) (any, bool) {
	value, ok := (*m)[key]
	return value, ok
}

func Sync_Map_Store(m *map[any]any, key, value any) {
	if *m == nil {
		*m = map[any]any{}
	}
	(*m)[key] = value
}

func Sync_Map_LoadOrStore(m *map[any]any, key, value any) (any, bool) {
	if old, ok := (*m)[key]; ok {
		return old, true
	}
	Sync_Map_Store(m, key, value)
	return value, false
}

func Sync_Map_Swap(m *map[any]any, key, value any) (any, bool) {
	old, ok := (*m)[key]
	Sync_Map_Store(m, key, value)
	return old, ok
}

func Sync_Map_LoadAndDelete(m *map[any]any, key any) (any, bool) {
	old, ok := (*m)[key]
	delete(*m, key)
	return old, ok
}

func Sync_Map_Delete(m *map[any]any, key any) { delete(*m, key) }
func Sync_Map_Clear(m *map[any]any)           { *m = nil }

func Sync_Map_Range(m *map[any]any, visit func(key, value any) bool) {
	for key, value := range *m {
		if !visit(key, value) {
			return
		}
	}
}

func Sync_Map_CompareAndSwap(m *map[any]any, key, old, value any) bool {
	held, ok := (*m)[key]
	if ok = ok && held == old; ok {
		(*m)[key] = value
	}
	return ok
}

func Sync_Map_CompareAndDelete(m *map[any]any, key, old any) bool {
	held, ok := (*m)[key]
	if ok = ok && held == old; ok {
		delete(*m, key)
	}
	return ok
}
