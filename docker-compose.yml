# One container with SQLite, reachable from this machine only. See docs/hosting.md for HTTPS.
services:
  juryroom:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      JURYROOM_PUBLIC_URL: ${JURYROOM_PUBLIC_URL:-http://127.0.0.1:8000}
      JURYROOM_ALLOWED_HOSTS: localhost
    volumes:
      - data:/data

volumes:
  data:
