"""Two sheets as the first release posted them, copied from the chat."""

BLADES = """\
Roofer
Wick Tallow
Stress 4/9 ▰▰▰▰▱▱▱▱▱
Trauma 1/4 ▰▱▱▱ (Haunted)
Harm 2 (moderate): Torn hand
Healing 1/4 ▰▱▱▱
Armour 1/2 · Special armour 1/1 · Coin 6 (over the cap of 4) · Stash 11
Played by @wick tallow
Insight 1
Survey 1 ●
Prowess 2
Finesse 2 ●● · Prowl 3 ●●●
Resolve 0
No dots
Advancement
Insight xp 0/6 · Prowess xp 2/6 · Resolve xp 0/6 · Playbook xp 5/8
Look
Tall and stooped
Vice
Gambling
Abilities
Mule
Iron Will
Pick an action below, or use /roll action."""

BBOW = """\
Son of Cain
Kestrel
Wounds 4
Dire Wounds 0/7 ▱▱▱▱▱▱▱
Armour 2
Played by @kestrel
Stats
Swiftness d6
Dexterity d10 + 1 Son of Cain
Force d6 + 1 Son of Cain
Physique d6 + 1 Son of Cain
Willpower d6
Cognition d6
Personality d6
Raises left 2 (Build spends them)
Skills
Knives 3
› Thrown
›› Far
Dodge 2 (1 specialisation to name)
Techniques
Dancing Viper 2 (active)
Steel Wall 1
Magic
Solid 3
Bloodline
Cain's Mark 2
Total ranks 13 · Defence: ask"""
