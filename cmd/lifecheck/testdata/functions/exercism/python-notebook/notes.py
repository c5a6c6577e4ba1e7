# want: pass 10
