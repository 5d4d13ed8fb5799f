async def ranks(seat, **whose):
    """The page behind a sheet's menu that has every rank, and each bonus's source."""
    return await seat.pick(await seat.slash("character show", **whose), "Ranks", menu="Ranks")
