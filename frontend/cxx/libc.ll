; Stand-ins for the functions of the C library that are made of others.

declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare ptr @fgets(ptr, i32, ptr)
declare i64 @strlen(ptr)
declare i64 @strspn(ptr, ptr)
declare i64 @strcspn(ptr, ptr)
declare i64 @wcslen(ptr)
declare ptr @pegaa.allocate(i64)
declare i32 @pegaa.count()
declare i1 @pegaa.fills(ptr)

define ptr @reallocarray(ptr %old, i64 %count, i64 %size) #0 {
  %bytes = mul i64 %count, %size
  %new = call ptr @realloc(ptr %old, i64 %bytes)
  ret ptr %new
}

define ptr @aligned_alloc(i64 %alignment, i64 %size) #0 {
  %new = call ptr @malloc(i64 %size)
  ret ptr %new
}

define ptr @memalign(i64 %alignment, i64 %size) #0 {
  %new = call ptr @malloc(i64 %size)
  ret ptr %new
}

define i32 @posix_memalign(ptr %result, i64 %alignment, i64 %size) #0 {
  %new = call ptr @pegaa.allocate(i64 %size)
  store ptr %new, ptr %result
  ret i32 0
}

define ptr @wcsdup(ptr %text) #0 {
  %length = call i64 @wcslen(ptr %text)
  %new = call ptr @malloc(i64 undef)
  ret ptr %new
}

define i32 @asprintf(ptr %result, ptr %format, ...) #0 {
  %length = call i32 @pegaa.print(ptr %result)
  ret i32 %length
}

define i32 @vasprintf(ptr %result, ptr %format, ptr %arguments) #0 {
  %length = call i32 @pegaa.print(ptr %result)
  ret i32 %length
}

define internal i32 @pegaa.print(ptr %result) #0 {
  %new = call ptr @pegaa.allocate(i64 undef)
  store ptr %new, ptr %result
  %length = call i32 @pegaa.count()
  ret i32 %length
}

; With a null these two allocate their result, which starts with a slash.
define ptr @getcwd(ptr %buffer, i64 %size) #0 {
  %path = call ptr @pegaa.path(ptr %buffer)
  ret ptr %path
}

define ptr @realpath(ptr %name, ptr %buffer) #0 {
  %path = call ptr @pegaa.path(ptr %buffer)
  ret ptr %path
}

define internal ptr @pegaa.path(ptr %buffer) #0 {
entry:
  %works = call i1 @pegaa.fills(ptr %buffer)
  br i1 %works, label %found, label %failed
found:
  %wanted = icmp eq ptr %buffer, null
  br i1 %wanted, label %allocate, label %done
allocate:
  %new = call ptr @pegaa.allocate(i64 undef)
  br label %done
done:
  %path = phi ptr [ %buffer, %found ], [ %new, %allocate ]
  store i8 47, ptr %path
  ret ptr %path
failed:
  ret ptr null
}

; The caller owns the buffer even if nothing was read. That it may move as it grows is left out.
define i64 @getline(ptr %line, ptr %room, ptr %stream) #0 {
entry:
  %old = load ptr, ptr %line
  %lacks = icmp eq ptr %old, null
  br i1 %lacks, label %allocate, label %read
allocate:
  %new = call ptr @pegaa.allocate(i64 undef)
  store ptr %new, ptr %line
  br label %read
read:
  %buffer = phi ptr [ %old, %entry ], [ %new, %allocate ]
  store i64 undef, ptr %room
  %got = call ptr @fgets(ptr %buffer, i32 2147483647, ptr %stream)
  %ended = icmp eq ptr %got, null
  br i1 %ended, label %end, label %done
done:
  %length = call i64 @strlen(ptr %buffer)
  ret i64 %length
end:
  ret i64 -1
}

@pegaa.rest = internal global ptr null

define ptr @strtok(ptr %text, ptr %separators) #0 {
  %token = call ptr @pegaa.token(ptr %text, ptr %separators, ptr @pegaa.rest)
  ret ptr %token
}

define ptr @strtok_r(ptr %text, ptr %separators, ptr %rest) #0 {
  %token = call ptr @pegaa.token(ptr %text, ptr %separators, ptr %rest)
  ret ptr %token
}

define internal ptr @pegaa.token(ptr %text, ptr %separators, ptr %rest) #0 {
entry:
  %goesOn = icmp eq ptr %text, null
  br i1 %goesOn, label %recall, label %skip
recall:
  %kept = load ptr, ptr %rest
  br label %skip
skip:
  %from = phi ptr [ %text, %entry ], [ %kept, %recall ]
  %blanks = call i64 @strspn(ptr %from, ptr %separators)
  %token = getelementptr i8, ptr %from, i64 %blanks
  %first = load i8, ptr %token
  %isOver = icmp eq i8 %first, 0
  br i1 %isOver, label %none, label %measure
none:
  store ptr %token, ptr %rest
  ret ptr null
measure:
  %length = call i64 @strcspn(ptr %token, ptr %separators)
  %end = getelementptr i8, ptr %token, i64 %length
  %last = load i8, ptr %end
  %isLast = icmp eq i8 %last, 0
  br i1 %isLast, label %done, label %cut
cut:
  store i8 0, ptr %end
  %next = getelementptr i8, ptr %end, i64 1
  br label %done
done:
  %later = phi ptr [ %end, %measure ], [ %next, %cut ]
  store ptr %later, ptr %rest
  ret ptr %token
}
