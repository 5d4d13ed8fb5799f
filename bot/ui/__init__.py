"""Results into messages, buttons and pictures, and getting those to Discord. Internal."""
