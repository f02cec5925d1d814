def test_tonight_gives_harm_barred_rites_beats_and_clocks(game):
    game.run("""
        edge obligation mark Kael Mab 6
        edge damage Kael 3
        edge beats gain 15
        clock add Alarm 4
        clock add Plot 6 --secret
        clock tick Alarm --secret
    """)
    kael = "Kael: Harm 3 (incapacitated); Fatigue 1/3; Obligation 6/5, Rites barred."
    beats = "The GM holds 15 Story Beats."
    assert game.ask("tonight")["games"] == [kael, beats, "Clocks: Alarm 1/4; Plot 0/6 (secret)."]
    assert game.ask("tonight --seen-by Vessa")["games"] == [beats, "Clocks: Alarm 0/4."]
