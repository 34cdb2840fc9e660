
; Stand-ins for the functions of the libraries that call back into the program, and for those of threads and smart pointers.

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i64 @pthread_self()
declare i32 @pthread_join(i64, ptr)
declare void @pegaa.refuses()

; An insertion sort, which compares neighbours as any sort must.
define void @qsort(ptr %base, i64 %count, i64 %size, ptr %compare) #1 {
entry:
  %spare = alloca i8, i64 %size
  br label %outer
outer:
  %sorted = phi i64 [ 1, %entry ], [ %more, %placed ]
  %left = icmp ult i64 %sorted, %count
  br i1 %left, label %inner, label %done
inner:
  %at = phi i64 [ %sorted, %outer ], [ %before, %swap ]
  %before = sub i64 %at, 1
  %low.offset = mul i64 %before, %size
  %low = getelementptr i8, ptr %base, i64 %low.offset
  %high = getelementptr i8, ptr %low, i64 %size
  %order = call i32 %compare(ptr %low, ptr %high)
  %wrong = icmp sgt i32 %order, 0
  br i1 %wrong, label %swap, label %placed
swap:
  call void @llvm.memcpy.p0.p0.i64(ptr %spare, ptr %low, i64 %size, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %low, ptr %high, i64 %size, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %high, ptr %spare, i64 %size, i1 false)
  %first = icmp eq i64 %before, 0
  br i1 %first, label %placed, label %inner
placed:
  %more = add i64 %sorted, 1
  br label %outer
done:
  ret void
}

; The call without a result in this function, and in the next, is marked as the start of a thread.
; All that is known of its id is that it is not 0.
define i32 @pthread_create(ptr %id, ptr %attributes, ptr %routine, ptr %argument) #0 {
  %some = call i64 @pthread_self()
  store i64 %some, ptr %id
  call void %routine(ptr %argument)
  ret i32 0
}

; libstdc++ hands over a state whose virtual functions are two destructors and then the work.
define void @_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE(ptr %thread, ptr %owner, ptr %unused) #0 {
  %state = load ptr, ptr %owner
  store ptr null, ptr %owner
  %some = call i64 @pthread_self()
  store i64 %some, ptr %thread
  call void @_ZSt9runThread(ptr %state)
  ret void
}

define internal void @_ZSt9runThread(ptr %state) #1 {
  %table = load ptr, ptr %state
  %work.slot = getelementptr ptr, ptr %table, i64 2
  %work = load ptr, ptr %work.slot
  call void %work(ptr %state)
  %again = load ptr, ptr %state
  %delete.slot = getelementptr ptr, ptr %again, i64 1
  %delete = load ptr, ptr %delete.slot
  call void %delete(ptr %state)
  ret void
}

define void @_ZNSt6thread4joinEv(ptr %thread) #1 {
  call void @pegaa.release(ptr %thread)
  %failure = call i32 @pthread_join(i64 0, ptr null)
  ret void
}

define void @_ZNSt3__16thread4joinEv(ptr %thread) #1 {
  call void @pegaa.release(ptr %thread)
  %failure = call i32 @pthread_join(i64 0, ptr null)
  ret void
}

define void @_ZNSt6thread6detachEv(ptr %thread) #1 {
  call void @pegaa.release(ptr %thread)
  ret void
}

define void @_ZNSt3__16thread6detachEv(ptr %thread) #1 {
  call void @pegaa.release(ptr %thread)
  ret void
}

; A thread that has been joined or detached has no id, and then neither may be done again.
define internal void @pegaa.release(ptr %thread) #1 {
entry:
  %id = load i64, ptr %thread
  %gone = icmp eq i64 %id, 0
  br i1 %gone, label %refuse, label %done
refuse:
  call void @pegaa.refuses()
  unreachable
done:
  store i64 0, ptr %thread
  ret void
}

; The type, then the owners and the weak owners, each less one. The fifth virtual function frees it.
define void @_ZNSt3__119__shared_weak_count14__release_weakEv(ptr %block) #0 {
  %weak.field = getelementptr { ptr, i64, i64 }, ptr %block, i32 0, i32 2
  %weak = load i64, ptr %weak.field
  %fewer = sub i64 %weak, 1
  store i64 %fewer, ptr %weak.field
  %last = icmp eq i64 %weak, 0
  br i1 %last, label %free, label %done
free:
  %table = load ptr, ptr %block
  %slot = getelementptr ptr, ptr %table, i64 4
  %release = load ptr, ptr %slot
  call void %release(ptr %block)
  br label %done
done:
  ret void
}

define ptr @_ZNSt3__119__shared_weak_count4lockEv(ptr %block) #0 {
  %owners.field = getelementptr { ptr, i64, i64 }, ptr %block, i32 0, i32 1
  %owners = load i64, ptr %owners.field
  %expired = icmp eq i64 %owners, -1
  br i1 %expired, label %gone, label %alive
alive:
  %more = add i64 %owners, 1
  store i64 %more, ptr %owners.field
  ret ptr %block
gone:
  ret ptr null
}

; libc++'s exception_ptr is one pointer.
define void @_ZNSt13exception_ptrC1ERKS_(ptr %to, ptr %from) #0 {
  %thrown = load ptr, ptr %from
  store ptr %thrown, ptr %to
  ret void
}

define ptr @_ZNSt13exception_ptraSERKS_(ptr %to, ptr %from) #0 {
  %thrown = load ptr, ptr %from
  store ptr %thrown, ptr %to
  ret ptr %to
}

attributes #1 = { optnone }
