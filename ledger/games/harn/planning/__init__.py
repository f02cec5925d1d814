"""`harn plan`. `offers` says what can be had on each day, `rota` picks the days, and `policy` what to take."""
