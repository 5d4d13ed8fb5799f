FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE NOTICE ./
COPY bot bot
COPY migrations migrations
RUN pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

# A named volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home tickwright \
    && install -d -o tickwright -g tickwright -m 700 /home/tickwright/data
USER 10001
WORKDIR /home/tickwright
VOLUME /home/tickwright/data

HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["tickwright", "health"]
ENTRYPOINT ["tickwright"]
# Discord resets a token after 1,000 logins in a day. This keeps a restart loop to 720.
CMD ["run", "--pause-on-failure", "120"]
